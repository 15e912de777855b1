"""What a game or a homebrew file may say."""
