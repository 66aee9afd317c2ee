"""Why something cannot be done in a room."""


class RoomRefusal(Exception):
    pass


class RoomIsFull(RoomRefusal):
    pass


class TooManyWatchers(RoomRefusal):
    pass


class RoomIsLocked(RoomRefusal):
    pass


class WasRemoved(RoomRefusal):
    """The host removed this player, who cannot come back until the host lets them."""


class NotTheHost(RoomRefusal):
    pass


class NobodyPlays(RoomRefusal):
    pass


class NoWords(RoomRefusal):
    """The edition or set has none left to play."""


class SetIsClosed(RoomRefusal):
    pass


class NotInPlay(RoomRefusal):
    """The round has yet to start or is over."""


class OnlyWatches(NotInPlay):
    pass
