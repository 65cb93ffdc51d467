<?xml version="1.0" standalone="yes"?>
<!-- Only what a unit's effects depend on. Glest itself would need its models and costs too. -->
<unit>
	<parameters>
		<height value="2"/>
		<max-hp value="500"/>
	</parameters>
	<skills>
		<skill>
			<type value="attack"/>
			<name value="frost"/>
			<speed value="100"/>
			<anim-speed value="100"/>
			<attack-start-time value="0.1"/>
			<projectile value="true">
				<particle value="true" path="frost_bolt.xml"/>
			</projectile>
			<splash value="true">
				<particle value="true" path="frost_burst.xml"/>
			</splash>
		</skill>
	</skills>
</unit>
