import pytest

from bot.demo.history import History
from bot.demo.room import MOST_MESSAGES, Room
from bot.demo.standin.world import Message


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "kept.db"
    path.touch()
    return path


def post(room, count=1):
    """Put messages in the channel, as the bot would. Any removal makes the room take stock."""
    channel = room.server.channel
    for number in range(count):
        message = Message(channel)
        message.write({"content": f"No. {number} ♠"}, {0: ("a.png", b"\x89\x00")})
        channel.messages[message.id] = message
    room.remove(Message(channel))


def test_the_newest_messages_come_back_whole_and_in_order(database):
    room = Room(History(database))
    post(room, MOST_MESSAGES + 2)
    room.remove(room.messages()[5])
    kept = Room(History(database)).messages()
    assert [each.json() for each in kept] == [each.json() for each in room.messages()]
    assert (len(kept), kept[0].content) == (MOST_MESSAGES - 1, "No. 2 ♠")
    assert kept[0].files[0].content == b"\x89\x00"


def test_a_damaged_message_is_named_and_the_rest_are_kept(database, caplog):
    post(Room(History(database)), 2)
    damaged = min(database.parent.glob("*.messages/*"))
    damaged.write_text("{")
    assert len(Room(History(database)).messages()) == 1
    assert damaged.name in caplog.text


def test_a_new_database_starts_with_no_messages(database):
    post(Room(History(database)))
    database.unlink()
    assert Room(History(database)).messages() == []
