"""Django's own Turkish formats pad the day: "09 Haziran"."""

MONTH_DAY_FORMAT = "j F"
