"""The controls of the player, and its picker."""
