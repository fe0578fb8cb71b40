import re
import subprocess

from tests.support import PROGRAM, refusal
from tests.web.hosts import Guest, farewell, socket_for


def hosting(*flags, stdin):
    command = [*PROGRAM, "play", "connect4", "--terminal", "--listen", "127.0.0.1:0", *flags]
    process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, text=True)
    links = (re.search(r"http://\S+", line) for line in process.stdout)
    return process, next(filter(None, links))[0]


def test_a_guest_plays_a_person_whose_lines_wait_for_their_turn():
    process, link = hosting("--second", "guest", "--names", "Ann", "", stdin=subprocess.PIPE)
    with process, socket_for(link) as socket:
        guest = Guest(socket)
        process.stdin.write("pause\nresume\n4\n4\n4\n4\n")
        process.stdin.flush()
        for _ in range(3):
            guest.play("3")
        guest.until(lambda state: state["headline"] == "You lost this one")
        guest.send("rematch")
        guest.until(lambda state: state["offer"])
        process.stdin.write("accept\n")
        process.stdin.flush()
        guest.play("1")
        told = process.communicate(timeout=20)[0]
        assert farewell(socket)[0] == 4000
    for words in (
        "Paused.",
        "Guest is here.",
        "Guest (Yellow) plays 3",
        "Guest wants a rematch. Type accept",
    ):
        assert words in told
    assert process.returncode == 0


def test_the_host_sees_the_board_again_when_the_guest_comes_and_is_told_of_a_takeback():
    process, link = hosting("--first", "guest", "--second", "human", stdin=subprocess.PIPE)
    with process, socket_for(link) as socket:
        (guest := Guest(socket)).play("4")
        guest.send("takeback")
        guest.until(lambda state: state["offer"])
        process.stdin.write("accept\n")
        process.stdin.flush()
        guest.play("3")
        told = process.communicate(timeout=20)[0]
    assert re.search(r"Guest is here.*1 +2 +3.*plays 4.*has been taken back.*plays 3", told, re.S)


def test_with_no_input_it_serves_a_guest_and_the_computer_until_the_end():
    process, link = hosting("--first", "guest", "--second", "random", stdin=subprocess.DEVNULL)
    with process, socket_for(link) as socket:
        (guest := Guest(socket)).play("4")
        guest.until(lambda state: state["yours"])
        guest.send("resign")
        guest.until(lambda state: state["detail"] == "Resignation")
        assert "Captain Random wins" in process.communicate(timeout=20)[0]


def test_a_bad_address_or_one_with_no_guest_is_refused():
    assert "ADDRESS:PORT" in refusal(
        "play", "chess", "--terminal", "--first", "guest", "--listen", "x"
    )
    assert "needs a guest" in refusal("play", "chess", "--listen", "127.0.0.1:0")
    assert "takes no options" in refusal("play", "chess", "--first", "guest:x=1")
    assert "a computer player is needed" in refusal("best", "chess", "--player", "guest")
