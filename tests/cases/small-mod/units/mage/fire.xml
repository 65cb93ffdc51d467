<unit-particle-system><texture value="true" path="Fire.bmp" luminance="True"/></unit-particle-system>
