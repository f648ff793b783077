"""What matters is in sight, on the smallest phone and from a sofa."""

import random

import pytest
from playwright.sync_api import expect

from tests.phones.browsing import PHONE, SMALL_PHONE, SMALL_TELEVISION, TELEVISION, shaky
from tests.phones.hosted import Hosted, cards, table
from tests.support.table import CARDS, TWO_TEAMS

pytestmark = pytest.mark.slow

NAMES = [
    "Ada",
    "Benedict",
    "Cleo",
    "Dan",
    "Evangeline",
    "Fay",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Christopher",
    "Lou",
]
FOUR_TEAMS = dict(
    zip(("Red", "Blue", "The Owls", "Green"), zip(*[iter(NAMES)] * 3, strict=True), strict=True)
)
PICTURES = cards("listen-up", "sailboat", "snowman")
CUT = """() => [...document.querySelectorAll("main :is(bdi, .label b)")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight * 1.3)
    .filter((it) => it.clientWidth && it.textContent.length < 20).map((it) => it.textContent)"""


def at_both_sizes(screen, name):
    phone = screen.page.viewport_size["width"] < 800
    for size in (SMALL_PHONE, PHONE) if phone else (SMALL_TELEVISION, TELEVISION):
        screen.page.set_viewport_size(size)
        screen.photograph(f"{name}-{size['width']}", whole=False)
        assert phone or (screen.overflow, screen.page.evaluate(CUT)) == (0, [])
        yield size["width"]


def in_sight(screen, name, *texts):
    for _ in at_both_sizes(screen, name):
        screen.page.evaluate("scrollTo(0, 0)")
        for text in texts:
            found = screen.page.locator("#app").get_by_text(text, exact=text == "Next")
            expect(found.and_(screen.page.locator(":not(.caption)")).first).to_be_in_viewport(ratio=1)


def width_of(screen, selector):
    """As laid out: its box on the screen is smaller while it grows into place."""
    return screen.page.locator(selector).first.evaluate("(it) => parseFloat(getComputedStyle(it).width)")


def draw_a_turn(game, answers):
    dice = random.Random(1)
    game.type(f"{game.state.leader}: ready", f"{game.state.leader}: finished")
    for name, answer in zip(game.state.artists, answers, strict=False):
        drawn = shaky(PICTURES[0].picture, dice)
        strokes = (" ".join(f"{abs(x) * 9:.0f},{abs(y) * 9:.0f}" for x, y in stroke) for stroke in drawn)
        game.touch(name, "sit", text=name).touch(name, "draw", strokes=tuple(strokes))
        game.touch(name, "answer", text=answer)


def test_twelve_players_are_awaited_and_then_revealed_one_by_one(screens, home):
    with Hosted(home, PICTURES, table("listen-up", *NAMES)) as game:
        television = screens.television(game.phones.table_url, reduced_motion="no-preference")
        page = television.page
        game.touch("Cleo", "sit", text="Cleo")
        expect(page.locator(".roster .joined")).to_have_text(["Cleo"])
        in_sight(television, "table-joining", "not joined")

        draw_a_turn(game, ["sailboat", "tent"] * 4 + ["yacht"])
        in_sight(television, "table-awaiting", "Waiting for Christopher and Lou")
        page.clock.install()
        page.clock.pause_at(2**31)
        game.type("Christopher: sailing boat", "Lou: pass")
        expect(page.locator(".spotlight")).to_contain_text("Benedict")
        delays = page.locator(".spotlight .stroke").evaluate_all(
            "(strokes) => strokes.map((it) => parseFloat(getComputedStyle(it).animationDelay))"
        )
        assert len(delays) > 1 and delays == sorted(set(delays))
        for width in at_both_sizes(television, "table-spotlight"):
            assert width_of(television, ".spotlight .paper") > width * 0.4

        page.emulate_media(reduced_motion="reduce")
        for name in (*NAMES[2:10], "The card"):
            page.clock.run_for(2200)
            expect(page.locator(".spotlight")).to_contain_text(name)
            assert page.evaluate("document.getAnimations().length") == 0
        television.photograph("table-spotlight-card")
        page.clock.run_for(2200)
        for width in at_both_sizes(television, "table-twelve"):
            assert width_of(television, ".gallery .paper") > width / 7.5
        expect(page.locator(".spotlight, .caption.host")).to_have_count(0)


def test_four_teams_of_three_taking_turns(screens, home):
    begin = table("draw-the-line", teams=FOUR_TEAMS, take_turns="on", round_timer="120")
    with Hosted(home, CARDS, begin) as game:
        television = screens.television(game.phones.table_url)
        for team, (sketcher, *guessers) in enumerate(FOUR_TEAMS.values()):
            for name in (sketcher, *guessers):
                game.touch(name, "sit", text=name)
            game.tap(sketcher, (team, 0), (6, 3), (1, 6), (team, 0))
        game.type("draw the line", "Dan: tent")
        for place, name in enumerate(NAMES):
            if place % 3:
                game.tap(name, (place // 3, 0), (6, 3), (place % 3, 6))
        television.shows("Red’s turn")
        game.type("Ada: one", "Benedict: next", "Fay: tent")
        television.shows("Blue’s turn")
        for width in at_both_sizes(television, "table-teams-racing"):
            assert width_of(television, ".gallery .paper") > width / 7.5
        game.type("Lou: kite")
        television.has("Green wins the round").sit_out_the_show()
        for width in at_both_sizes(television, "table-teams-revealed"):
            assert width_of(television, ".gallery .paper") > width / 7.5


def test_a_small_phone_shows_the_hint_and_who_won_under_a_whole_header(screens, home):
    long = "Great-Grandmother Wilhelmina"
    begin = table("draw-the-line", teams={**TWO_TEAMS, "Red": ("Ada", long)}, round_timer="120")
    with Hosted(home, cards("draw-the-line", "necktie", "fish", "rainbow"), begin) as game:
        phone = screens.phone(game.phones.url).sit(long)
        game.type("draw the line", "Ada: one")
        phone.join((3, 1))
        before = phone.square((0, 0)).bounding_box()
        game.type("Dan: tent")
        phone.has("Hint")
        assert phone.square((0, 0)).bounding_box() == before
        in_sight(phone, "guesser-hint", game.host.evening.activity.card.hint)
        for _ in at_both_sizes(phone, "guesser-hint"):
            assert phone.page.get_by_role("banner").bounding_box()["height"] < 64
        game.type("Dan: necktie")
        in_sight(phone, "sketcher-after-a-round", "Blue wins the round")
        game.type("draw the line", "Ada: fish")
        in_sight(phone, "guesser-after-a-round", "Red wins the round")


@pytest.mark.parametrize(("name", "answer"), [("draw-the-line", "necktie"), ("listen-up", "sailboat")])
def test_a_lone_player_sees_the_no_and_the_next_step(screens, home, name, answer):
    with Hosted(home, cards(name, answer, "fish"), table(name, "Ada", host_leads="on")) as game:
        phone = screens.phone(game.phones.url).sit("Ada")
        phone.write("Your answer", "tent")
        in_sight(
            phone,
            f"alone-missed-{name}",
            "No. 2 more tries",
            *filter(None, [game.host.evening.activity.card.hint]),
        )
        phone.write("Your answer", answer)
        in_sight(phone, f"alone-second-card-{name}", "Ada got it", "Next")


def test_the_keepsake_holds_every_card_as_plain_text_after_the_host_has_stopped(screens, home, tmp_path):
    name, answer = "</style><img src=x onerror=alert(1)>", "<script>tent</script>"
    with Hosted(home, PICTURES + CARDS, table("listen-up", "Ada", name, "Cleo", "Dan")) as game:
        phone, television = (
            screens.phone(game.phones.url).sit("Ada"),
            screens.television(game.phones.table_url),
        )
        draw_a_turn(game, [answer, "sailboat", "tent"])
        game.type("Ada: referee, accept Dan's answer")
        game.play_out()
        in_sight(phone, "seat-keepsake", "Save the evening’s drawings")
        in_sight(television, "table-keepsake", "Save the evening’s drawings")
    phone.has("No connection")
    with phone.page.expect_download() as saving:
        phone.press("Save the evening’s drawings")
    saving.value.save_as(path := tmp_path / saving.value.suggested_filename)

    page = phone.page.context.new_page()
    page.set_content(path.read_text("utf-8"))
    first = page.locator(".reveal").first
    expect(page.locator(".reveal")).to_have_count(8)
    expect(first.locator(".verdict")).to_have_text(["No", "Right", "Right"])
    expect(first).to_contain_text(name)
    expect(first.get_by_role("img", name="Cleo’s drawing")).to_be_visible()
    expect(page.locator(".board .score")).to_have_text([f"{it} points" for it in (2, 0, 1, 1)])
    assert page.locator("script, img").count() == 0
    phone.page = page
    list(at_both_sizes(phone, "keepsake"))
