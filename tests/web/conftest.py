import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from boardgames import languages
from boardgames.core.language import ENGLISH
from tests.languages.made_up import MADE_UP
from tests.web.hosts import KEY, Guest, Host, socket_for
from tests.web.pages import UPRIGHT


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def host(registry, stack):
    def host(game_id="connect4", specs=("human", "guest"), registry=registry, **setup):
        return stack.enter_context(closing(Host(registry, game_id, specs, **setup)))

    return host


@pytest.fixture
def enter(stack):
    def enter(link, key=KEY, language="en"):
        socket = socket_for(link, additional_headers={"Accept-Language": language})
        return Guest(stack.enter_context(socket), key)

    return enter


@pytest.fixture
def spoken(monkeypatch):
    """The languages that there are, by code. The made-up one stands in for German."""
    spoken = {"en": ENGLISH, "de": MADE_UP, MADE_UP.code: MADE_UP}
    monkeypatch.setattr(languages, "available", lambda: spoken)
    return spoken


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def phone(browser):
    """Opens a link on a new phone. No page may have an error, or break its own policy."""
    contexts, errors = [], []

    def phone(link, size=UPRIGHT, scheme="dark", prepare=lambda page: None, locale="en-GB"):
        contexts.append(
            browser.new_context(
                viewport=size,
                is_mobile=True,
                has_touch=True,
                color_scheme=scheme,
                locale=locale,
                device_scale_factor=2,
            )
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: errors.append(line.text) if "Policy" in line.text else None)
        prepare(page)
        page.goto(link)
        expect(page.locator("#below")).to_be_visible()
        return page

    yield phone
    for context in contexts:
        context.close()
    assert errors == []
