"""Who is meant, who may act for whom, who is to speak, and who is on which side."""
