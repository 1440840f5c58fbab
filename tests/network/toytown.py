"""A small network as a person might write it: a Y-shaped line, a loop and a walkway."""

FILES = {
    "network.csv": "name,goal,meridian\nToytown,Town Hall,Market\n",
    "stations.csv": (
        "name,zones,current,national_rail,no_gold,aliases\n"
        "Market,1,0,yes,,\n"
        "Town Hall,1,5,,,Hall|TH\n"
        "Château,1|2,5,,,\n"
        '"Docks, East",2,9,,yes,\n'
        "King’s Fork,2,7,,,\n"
        "Zoo,3,9,,,\n"
    ),
    "lines.csv": "code,name,colour,aliases\nRD,Red,#CC0000,\nRG,Ring,#00AA00,\n",
    "routes.csv": (
        "line,stations,loop\n"
        'RD,"Market|King’s Fork|Docks, East",\n'
        "RD,Market|King’s Fork|Zoo,\n"
        "RG,Market|Town Hall|Château,yes\n"
    ),
    "walkways.csv": "station,to\nZoo,Château\n",
    "positions.csv": (
        "station,x,y\n"
        "Market,0,0\n"
        "Town Hall,-4,0\n"
        "Château,-2,-2.5\n"
        '"Docks, East",6,2\n'
        "King’s Fork,4,0\n"
        "Zoo,6,-2\n"
    ),
}


def files(*edits):
    """The files, after each (file, old, new). With `old` None, `new` is the whole file, or None for none."""
    texts = dict(FILES)
    for name, old, new in edits:
        assert old is None or old in texts[name]
        texts[name] = new if old is None else texts[name].replace(old, new, 1)
    return [(name, text.encode()) for name, text in texts.items() if text is not None]


def everywhere(old, new):
    return [(name, text.replace(old, new).encode()) for name, text in FILES.items()]
