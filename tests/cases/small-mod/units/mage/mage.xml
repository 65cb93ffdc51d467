<unit><skills><skill><type value="stop"/><particles value="true">
	<!-- pslint: ignore odd-number -->
	<particle-file path="fire.xml"><size value=""/></particle-file>
</particles></skill></skills></unit>
