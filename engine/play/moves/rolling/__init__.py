"""Starting a move: what bears on its roll, the dice, and the band that it lands in."""
