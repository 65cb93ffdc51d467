<splash-particle-system>
	<texture value="true" path="spark.bmp" luminance="true"/>
	<mode value="black"/>
	<primitive value="quad"/>
	<offset x="0" y="0.5" z="0"/>
	<color red="0.9" green="0.4" blue="0.1" alpha="0.7"/>
	<color-no-energy red="0.2" green="0.1" blue="0.1" alpha="0"/>
	<size value="0.8"/>
	<size-no-energy value="0.2"/>
	<speed value="2"/>
	<gravity value="0.05"/>
	<emission-rate value="30"/>
	<emission-rate-fade value="4"/>
	<energy-max value="40"/>
	<energy-var value="5"/>
	<vertical-spread a="0.8" b="0.25"/>
	<horizontal-spread a="0.75" b="0.1"/>
</splash-particle-system>
