"""The field trial: random demonstrations in other people's apps. docs/measurements.md tells the method."""
