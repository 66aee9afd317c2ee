# Django's own format leaves the month in the nominative, which is wrong after a day's number.
MONTH_DAY_FORMAT = "j E"
