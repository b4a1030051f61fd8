"""The private profile that LibreOffice runs with."""

from pathlib import Path

_UPDATE_JOB = "Office.Jobs/Jobs/org.openoffice.Office.Jobs:Job['UpdateCheck']/Arguments"
_SETTINGS = [
    # No macros, no linked pictures, and no updating of linked sections, sheets or formulas.
    ("Office.Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Office.Common/Security/Scripting", "MacroSecurityLevel", "3"),
    ("Office.Writer/Content/Update", "Link", "0"),
    ("Office.Calc/Content/Update", "Link", "1"),
    ("Office.Calc/Formula/Load", "ODFRecalcMode", "1"),
    # No list of recent files, and no asking for updates while it waits.
    ("Office.Common/History", "PickListSize", "0"),
    ("Office.Update/Update", "Enabled", "false"),
    (_UPDATE_JOB, "AutoCheckEnabled", "false"),
    # It tests its graphics whenever it is newer than the version that last used the profile.
    ("Setup/Product", "ooSetupLastVersion", "999.9"),
]


def write_profile(profile: Path) -> None:
    """Makes the folder, with only our settings in it. LibreOffice adds the rest."""
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}">'
        f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, name, value in _SETTINGS
    )
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
