"""Start JupyterLab on a working folder."""

from collections.abc import Sequence
from pathlib import Path

from jupyterlab.labapp import LabApp

from rocteach.lab.resume import WORKSPACES


def serve(folder: Path, lesson: str, options: Sequence[str] = ()) -> None:
    """Run until stopped. `options` are JupyterLab's own, and win over the settings here."""
    settings = {
        "ServerApp.root_dir": folder,
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": True,
        "LabApp.default_url": f"/lab/tree/{lesson}",
        "LabApp.workspaces_dir": folder / WORKSPACES,
        "FileContentsManager.pre_save_hook": "rocteach.stills.pre_save_hook",
        "ServerApp.kernel_websocket_connection_class": "rocteach.lab.connection.PromptConnection",
        # An upload is one message, and by default one of over 10 MB is dropped without a word.
        "ServerApp.tornado_settings": {"websocket_max_message_size": 2**31},
        # No news from the network; and no busy icon, which is fetched anew at every step of a drag.
        "LabApp.app_settings_dir": Path(__file__).with_name("settings"),
        "LabApp.extension_manager": "readonly",
    }
    # JupyterLab refuses a setting that is given twice.
    names = [option.lstrip("-").partition("=")[0] for option in options]
    given = {LabApp.aliases.get(name, name) for name in names}
    ours = [f"--{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.launch_instance(argv=[*ours, *options])
