"""What the player does with the cards outside a game, led by the camera. Nothing is refereed meanwhile."""
