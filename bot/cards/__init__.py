"""What players read. Pure: state and events in, plain cards out."""
