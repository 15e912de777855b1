"""A person at the practice table, in real Chromium."""

import os
import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PHONE = {"width": 390, "height": 844}


class Visitor:
    def __init__(self, page):
        self.page = page
        self.options = page.locator("[role=option]:visible")
        self.messages = page.locator(".channel-message")

    async def idle(self):
        await expect(self.page.locator("#preview-app")).to_have_attribute(
            "aria-busy", "false", timeout=20_000
        )
        await self.page.wait_for_function(
            "window.simcordPreview.ready && !window.simcordPreview.pendingAction"
        )

    async def sit(self, name):
        picker = self.page.locator("#viewer-picker")
        value = await picker.locator("option", has_text=name).first.get_attribute("value")
        await picker.select_option(value)
        await self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=value)
        await self.idle()

    async def type(self, command, *values, **optional):
        """A slash command, and a suggestion picked for each of its required options."""
        keys = self.page.keyboard
        await self.page.locator("#channel-composer-input").click()
        await keys.type(f"/{command}")
        await self.options.filter(has_text=f"/{command}").first.click()
        for value in values:
            await keys.type(value)
            await self.options.filter(has_text=value).first.click()
        for name, value in optional.items():
            await self.page.get_by_text(re.compile(r"^\+\d+ (more|option)")).click()
            await self.options.filter(has_text=re.compile(f"^{name}")).click()
            await keys.type(value)
        await self.page.locator("#send-message").click()
        await self.idle()

    async def enter(self, line):
        await self.page.locator("#channel-composer-input").click()
        await self.page.keyboard.type(line)
        await self.page.keyboard.press("Enter")
        await self.idle()

    async def shortcut(self, command):
        await self.page.locator("#shortcuts").get_by_role("button", name=command, exact=True).click()
        await self.idle()

    async def press(self, label):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()
        await self.idle()

    async def pick(self, placeholder, label):
        await self.messages.get_by_text(placeholder).last.click()
        await self.options.filter(has_text=label).first.click()
        await self.idle()


@asynccontextmanager
async def visit(url, viewport=PHONE, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            page = await browser.new_page(viewport=viewport, device_scale_factor=scale, bypass_csp=True)
            await page.goto(url)
            visitor = Visitor(page)
            await visitor.idle()
            yield visitor
        finally:
            await browser.close()
