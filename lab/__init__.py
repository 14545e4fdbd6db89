"""Settings, data and experiments: everything between the mathematics and the screen."""
