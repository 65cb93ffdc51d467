<unit-particle-system>
	<textures>
		<texture path="spark.bmp" luminance="true"/>
		<texture path="smoke.bmp" luminance="false"/>
	</textures>
	<blend-func src="src_alpha" dest="one_minus_src_alpha"/>
	<blend-mode src="one" dest="one"/>
	<blend-equation mode="max"/>
	<primitive value="quad"/>
	<offset x="0.25" y="0.5" z="0"/>
	<direction x="0" y="1" z="0"/>
	<color rgba="e6661ab3"/>
	<color-no-energy red="0.2" green="0.1" blue="0.1" alpha="0"/>
	<color2 red="0.1" green="0.2" blue="0.3" alpha="0.4"/>
	<color2-no-energy red="0.5" green="0.6" blue="0.7" alpha="0.8"/>
	<size value="0.8"/>
	<size-var value="0.1"/>
	<size-no-energy value="0.2"/>
	<size-no-energy-var value="0.05"/>
	<speed value="2"/>
	<radial-velocity value="3"/>
	<radial-velocity-var value="1"/>
	<gravity value="0.05"/>
	<emission-rate value="3"/>
	<energy-max value="40"/>
	<energy-var value="5"/>
	<max-particles value="50"/>
	<overwrite-old value="false"/>
	<draw-count value="2"/>
	<relative value="true"/>
	<fixed value="false"/>
	<emitter-path type="orbit">
		<axis x="0" y="1" z="0"/>
		<distance value="2"/>
		<speed value="90"/>
	</emitter-path>
</unit-particle-system>
