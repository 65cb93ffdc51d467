<?xml version="1.0" standalone="yes"?>
<unit>
	<skills>
		<skill>
			<type value="attack"/>
			<projectile value="true">
				<particle value="true" path="frost_bolt.xml"/>
			</projectile>
			<splash value="true">
				<particle value="true" path="frost_burst.xml"/>
			</splash>
		</skill>
	</skills>
</unit>
