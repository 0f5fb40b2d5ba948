"""Pictures of the real palette: each of its states, the animation in the README, and those of the tutorial."""
