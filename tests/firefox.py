"""Starts an ordinary Firefox, which Playwright drives over WebDriver BiDi."""

import os
import shutil

import pytest

NO_FIREFOX = "No Firefox was found. Install it (`apt install firefox-esr`), or set SANGAR_FIREFOX."
PREFERENCES = {
    "network.dns.disabled": True,  # the tests use 127.0.0.1, so nothing else can be reached
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.blocklist.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "toolkit.telemetry.server": "",
    "ui.useOverlayScrollbars": 1,  # as on a phone, so that a page has the whole width
    "dom.ipc.processPrelaunch.enabled": False,  # spare processes only cost time here
}


def launch(playwright):
    """Firefox is used only when asked for, so a lack of it is a failure and never a skip."""
    path = (
        os.environ.get("SANGAR_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    )
    if not path:
        pytest.fail(NO_FIREFOX)
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=path,
        firefox_user_prefs=PREFERENCES,
        # Without this, a release build ignores `services.settings.server`.
        env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )
