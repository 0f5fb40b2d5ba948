"""Pictures of the real palette: each of its states, and the animation in the README."""
