<?xml version="1.0" standalone="yes"?>
<unit-particle-system>
	<texture value="true" path="Puff.bmp" luminance="true"/>
	<primitive value="quad"/>
	<offset x="0" y="0.2" z="0"/>
	<direction x="0" y="1" z="0"/>
	<color red="1" green="0.55" blue="0.12" alpha="0.45"/>
	<color-no-energy red="0.8" green="0.1" blue="0" alpha="0.05"/>
	<radius value="0.35"/>
	<size value="0,7"/>
	<size-no-energy value="0.15"/>
	<speed value="1.2"/>
	<gravity value="-0.02"/>
	<emission-rate value="3"/>
	<energy-max value="40"/>
	<energy-var value="5"/>
	<relative value="true"/>
	<fixed value="false"/>
	<alternations value="50"/>
</unit-particle-system>
