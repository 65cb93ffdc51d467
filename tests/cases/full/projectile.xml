<projectile-particle-system>
	<texture value="true" path="spark.bmp" luminance="true"/>
	<primitive value="line"/>
	<offset x="0" y="0.5" z="0"/>
	<color red="0.9" green="0.4" blue="0.1" alpha="0.7"/>
	<color-no-energy red="0.2" green="0.1" blue="0.1" alpha="0"/>
	<size value="3"/>
	<size-no-energy value="1"/>
	<speed value="2"/>
	<gravity value="0.05"/>
	<emission-rate value="3"/>
	<energy-max value="40"/>
	<energy-var value="5"/>
	<trajectory type="spiral">
		<speed value="12"/>
		<scale value="1.5"/>
		<frequency value="0.7"/>
		<start value="sky"/>
		<tracking value="true"/>
		<end value="target"/>
		<start-offset x="1" y="2" z="3"/>
		<start-offset-var x="1" y="0" z="1"/>
		<end-offset x="0" y="1" z="0"/>
		<end-offset-var x="2" y="0" z="2"/>
	</trajectory>
</projectile-particle-system>
