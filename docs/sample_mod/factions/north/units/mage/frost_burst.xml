<?xml version="1.0" standalone="yes"?>
<splash-particle-system>
	<texture value="true" path="star.bmp" luminance="true"/>
	<primitive value="quad"/>
	<offset x="0" y="0" z="0"/>
	<color red="0.7" green="0.9" blue="1" alpha="1"/>
	<color-no-energy red="0.1" green="0.3" blue="1" alpha="0"/>
	<size value="0.6"/>
	<size-no-energy value="0.2"/>
	<speed value="3.5"/>
	<gravity value="0.12"/>
	<emission-rate value="24"/>
	<emission-rate-fade value="3"/>
	<energy-max value="36"/>
	<energy-var value="0"/>
	<vertical-spread a="0.6" b="0.7"/>
	<horizontal-spread a="1" b="0"/>
</splash-particle-system>
