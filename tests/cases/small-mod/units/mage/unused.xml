<splash-particle-system>
