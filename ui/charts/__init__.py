"""Pictures and banners that several lessons share."""
