"""Installing a plug-in for one test."""


def register(site, name, games):
    """Write what pip would, so that with `site` on Python's path these entry points are found."""
    info = site / f"{name.replace('-', '_')}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[adjudicator.games]\n" + "".join(f"{k} = {v}\n" for k, v in games.items()))
