<?xml version="1.0" standalone="yes"?>
<!-- Only what a unit's effects depend on. Glest itself would need its models and costs too. -->
<unit>
	<parameters>
		<height value="4"/>
		<max-hp value="2000"/>
	</parameters>
	<skills>
		<skill>
			<type value="stop"/>
			<name value="watch"/>
			<speed value="1000"/>
			<anim-speed value="100"/>
			<particles value="true">
				<particle-file path="campfire.xml"/>
				<particle-file path="campfire.xml">
					<offset x="1" y="0.2" z="0"/>
				</particle-file>
			</particles>
		</skill>
	</skills>
</unit>
