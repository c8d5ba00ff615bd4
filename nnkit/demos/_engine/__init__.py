"""What makes any demo live: its controls, its picture, and their way to the browser."""
