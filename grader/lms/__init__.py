"""Other systems' formats: learning platforms, rosters and spreadsheets. Nothing here knows the gradebook."""
