<?xml version="1.0" standalone="yes"?>
<unit-particle-system>
	<texture value="true" path="spark.bmp" luminance="true"/>
	<model value="true" path="arrow.g3d"><cycles value="2"/></model>
	<mode value="normal"/>
	<primitive value="quad"/>
	<offset x="0.1" y="0.5" z="0.2"/>
	<shape value="conical"><angle value="30"/></shape>
	<direction x="0.2" y="1" z="0.1"/>
	<color red="0.9" green="0.4" blue="0.1" alpha="0.7"/>
	<color-no-energy red="0.2" green="0.1" blue="0.3" alpha="0.1"/>
	<radius value="0.6"/>
	<min-radius value="0.2"/>
	<size value="0.8"/>
	<size-no-energy value="0.2"/>
	<speed value="2"/>
	<speedUp relative="0.01" constant="0.02"/>
	<gravity value="0.05"/>
	<emission-rate value="3"/>
	<emission-rate-fade value="0.01"/>
	<energy-max value="40"/>
	<energy-var value="5"/>
	<radiusBasedStartenergy value="false"/>
	<relative value="true"/>
	<relativeDirection value="false"/>
	<fixed value="true"/>
	<teamcolorEnergy value="true"/>
	<teamcolorNoEnergy value="true"/>
	<alternations value="2"/>
	<particleSystemStartDelay value="10"/>
	<delay value="1"/>
	<lifetime value="2"/>
	<meshName value="Left &amp; &quot;Right&quot; Hand"/>
	<isVisibleAtDay value="false"/>
	<isDaylightAffected value="true"/>
	<child-particles value="true">
		<particle-file path="trail.xml">
			<size value="0.3"/>
			<delay value="1"/>
		</particle-file>
	</child-particles>
</unit-particle-system>
