"""What the trainers share: running epoch after epoch, stopping, and reporting."""
