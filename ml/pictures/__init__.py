"""Pictures, as PNG bytes. Their words arrive already translated."""
