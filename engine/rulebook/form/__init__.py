"""Reading a move from the form's plain sentences, and writing it back as them."""
