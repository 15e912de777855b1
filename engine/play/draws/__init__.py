"""Drawing from a game's tables. `engine.play.using_draws` turns a draw into play."""
