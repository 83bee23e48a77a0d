"""The rules. Numbered rows are from Dick Rustin's designer's notes and addenda in MOVES 60; named rows are not.

Rows 32 to 54 are named there without their figures. Their basis is that of what this program refuses or works out.
"""

from adjudicator.rulekit import Rule


def _printed(id: str, summary: str, section: str | None = None) -> Rule:
    return Rule(id, summary, "published", section=section)


def _believed(id: str, summary: str, section: str | None = None) -> Rule:
    return Rule(id, summary, "unverified", section=section)


def _ours(id: str, summary: str, section: str | None = None) -> Rule:
    return Rule(id, summary, "stand-in", section=section)


CATALOGUE = (
    _printed("1", "An air or naval shift against the Axis in a town or city leaves rubble", "24.51"),
    _printed("2", "The rubble does not alter the combat that makes it", "24.51"),
    _printed("3", "It does limit that combat's advance, and counts in later combats", "24.51"),
    _printed("4", "A hex has one rubble marker at most, and may be rubbled any number of times", "24.52"),
    _printed("5", "Rubble takes no stacking room", "24.52"),
    _printed("6", "At the end of a game-turn, whoever was last in a hex may clear its rubble", "24.53"),
    _printed("7", "Tactical movement into rubble costs one more movement point", "24.54"),
    _printed("8", "A defender of either side in rubble shifts the odds one column left", "24.55"),
    _printed("9", "That shift adds to the town's", "24.55"),
    _printed("10", "An advance after combat ends in rubble", "24.56"),
    _printed("11", "Retreats ignore rubble", "24.56"),
    _printed("12", "The worst that a drop can do to an airborne unit is to eliminate it", "19.33"),
    _printed("13", "Allied airborne units never get divisional integrity", "25.2"),
    _printed("14", "At most 9 airborne units make assaults in an invasion turn", "29.17"),
    _printed("15", "Airborne targets for turn 1 are plotted beforehand", "29.17"),
    _printed("16", "A drop on an enemy-held target follows 19.33; its terms here are a stand-in", "29.17"),
    _printed("17", "Scatter and loss are read under the chart's own headings; its figures here are stand-ins", "19.4"),
    _printed("18", "4810, 4911 and 5010 are volcano hexes; closing them to units is a stand-in"),
    _printed("19", "Off-map artillery markers stay in the evacuated box, and leave play if eliminated"),
    _printed("20", "The German set-up: 14 units"),
    _printed("21", "The Italian set-up: 45 units"),
    _printed("22", "Some of 16 Italian coastal units appear, each at its own hex", "17.0"),
    _printed("23", "The US first wave and second-wave boxes", "19.11"),
    _printed("24", "The British first wave and second-wave boxes", "19.11"),
    _printed("25", "The reinforcement schedule, with optional and port units", "27.1"),
    _printed("26", "Tactical points for places and airfields are counted on turns 3, 6, 9, 12, 15 and 18", "27.22"),
    _printed("27", "The count on turn 20 goes toward victory", "28.2"),
    _printed("28", "The Casablanca plan is a legal plot", "29.0"),
    _printed("29", "The March revision is a legal plot", "29.0"),
    _printed("30", "The April revision is a legal plot", "29.0"),
    _printed(
        "31",
        "Up to two invasions are plotted, each with a turn, two waves and reinforcements, and an army boundary",
        "29.0",
    ),
    _ours("32", "The Axis gets variable reinforcements if the Allies fall short, as of 21 points on turn 3", "27.2"),
    _printed("33", "A unit next to the enemy must attack, unless it is on higher ground"),
    _ours("34", "Height and a river help a defender, most of all together; mountains alone help less"),
    _printed("35", "A town gives its defender a column, and costs mechanized units more to enter", "25.16"),
    _printed("36", "Tanks need a road in or next to a mountain hex; barring all mechanized units there is a stand-in"),
    _printed("37", "Artillery supports only when it is in supply"),
    _printed("38", "An air point shifts the odds only if its die succeeds; the figures are stand-ins"),
    _ours("39", "Captured airfields add air points and cut Axis support; a western one covers landings near Palermo"),
    _believed("40", "In the historical campaign the first landings are south of a line from Sciacca to Catania"),
    _ours("41", "The Axis rolls a die for support points, or gets 8 under emergency bombing; attacks spend them"),
    _ours("42", "Axis air supply ends on a fixed turn"),
    _ours("43", "At first the western Axis units are held back, and three Hermann Goering units must attack"),
    _ours("44", "US units cross the Yellow Line only by advance after combat, until the review"),
    _ours("45", "The armies keep to their boundary; the review brings one of three restrictions", "24.27"),
    _ours("46", "Rangers and commandos make amphibious end-runs"),
    _ours("47", "Mules are free to the US 3rd Division and mountain units; others pay support points"),
    _ours("48", "US naval gunfire is the better, is withdrawn, and returns in part from Palermo"),
    _printed("49", "The morale of the best Allied divisions and of the German formations"),
    _printed("50", "2nd Armored is class B, the Canadians move 7, and many battalions have two steps"),
    _ours("51", "Replacements lower Allied morale, but not German"),
    _printed("52", "Options: new chits for every combat, or every three turns"),
    _ours("53", "Italians desert; the Axis evacuates; the Allies may pay for maximum interdiction"),
    _ours("54", "Option: variable weather"),
    _believed("sequence", "The Allies play first; a unit moves once, and before any attack; turn 1 has two impulses"),
    _ours("movement", "Tactical movement pays for terrain, within an allowance; a unit can always move one hex", "5.4"),
    _believed("strategic", "Strategic movement is faster, by road and clear of enemy zones of control", "5.5"),
    _believed(
        "zones", "A unit stops in an enemy zone, and neither moves from zone to zone nor retreats into an empty one"
    ),
    _believed("stacking", "Three units to a hex, of which one regiment fights"),
    _believed("coastal-roll", "Two dice give how many coastal units appear, and they are drawn at random"),
    _believed("chits", "A regiment draws its strength from the cup for its morale at its first combat"),
    _believed("combat", "Adjacent units attack a hex once a turn, at odds rounded for the defender, with two dice"),
    _believed(
        "shifts", "Three units of a division, or tanks stacked with another arm, shift the odds one column right"
    ),
    _believed("artillery", "Artillery within 3 hexes shifts the odds one column, once a turn"),
    _believed("results", "A result is hexes of retreat, which may be taken as steps, and compulsory step losses"),
    _believed("advance", "Attackers may advance as far as the defender gave, and stop in a zone after the first hex"),
    _ours("supply", "Out of supply, a unit attacks and moves at half; isolated, it also defends at half"),
    _ours("assault", "A first-wave unit whose beach is held stays afloat, and attacks it from the sea"),
    _believed("beaches", "Later waves land at their own beaches or captured ports, and the Axis at Messina"),
    _ours("drops", "Airborne reinforcements may drop within range of their own side", "19.12"),
    _believed("transport", "Allied units sail between captured ports, for a support point each"),
    _ours("port-units", "Each captured port frees one port unit", "27.17"),
    _ours("plot-limits", "The size of a plot's waves, and the turns and number of its reinforcements"),
    _ours("deployment", "In the variable campaign the Axis deploys all but its coastal units freely"),
    _ours(
        "victory",
        "The Allies need a lead of tactical points, less what they spent, over the Axis's evacuations",
        "28.0",
    ),
    Rule("stated", "A value stated from a player's own copy binds both players from then on", "owner"),
    Rule(
        "inspection",
        "A player may not look through enemy stacks before attacking; here the position is public",
        "unverified",
        "absent",
    ),
    Rule(
        "anti-shipping",
        "The Axis has anti-shipping points; each gets a fair die, and its target is on the Axis player's word",
        "owner",
        "declared",
    ),
    Rule("axis-air", "If an owner gives the Axis air points, they work as the Allies' do, but make no rubble", "owner"),
    Rule("breakthrough", "A breakthrough result lengthens the advance, by as much as an owner says", "owner"),
    Rule("playing-area", "In a scenario that has a playing area, no unit ends a move outside it", "owner"),
)
