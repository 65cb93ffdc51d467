<unit-particle-system>
	<texture value="true" path="spark.bmp" luminance="false"/>
	<primitive value="quad"/>
	<offset x="0.25" y="0" z="0"/>
	<direction x="0.5" y="1" z="0.25"/>
	<color red="1" green="1" blue="1" alpha="0.6"/>
	<color-no-energy red="0.4" green="0.4" blue="0.4" alpha="0"/>
	<radius value="0.1"/>
	<size value="0.5"/>
	<size-no-energy value="1"/>
	<speed value="0.5"/>
	<gravity value="0"/>
	<emission-rate value="1"/>
	<energy-max value="30"/>
	<energy-var value="0"/>
	<relative value="false"/>
	<fixed value="false"/>
	<static-particle-count value="3"/>
</unit-particle-system>
