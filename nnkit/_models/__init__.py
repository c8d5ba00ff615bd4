"""What the trained models share."""
