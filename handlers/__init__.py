"""The conversation: an update in, a service call, a reply out."""
