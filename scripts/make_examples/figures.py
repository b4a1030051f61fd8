"""What the examples share."""

from datetime import datetime

SCHEME = "Riverside Bike Share"
NOTICE = "A sample document: the scheme and its figures are made up."
DATE = datetime(2026, 1, 15)
INK, ACCENT, SECOND, TINT = "1F2A44", "2F5BD8", "F2A33A", "E8EEFC"

QUARTERS = ["Q1", "Q2", "Q3", "Q4"]
TRIPS = {"Classic": [120, 210, 260, 150], "Electric": [60, 140, 200, 130]}  # thousands
DISTRICTS = [
    ["District", "Stations", "Trips", "Minutes per trip", "Growth"],
    ["Old Town", "34", "412,300", "11.2", "+14%"],
    ["University", "28", "351,900", "9.6", "+22%"],
    ["Harbour", "21", "268,400", "16.8", "+31%"],
    ["North Hill", "17", "143,100", "14.5", "+58%"],
    ["Garden Suburb", "12", "94,300", "19.1", "+9%"],
    ["Total", "112", "1,270,000", "12.9", "+23%"],
]
