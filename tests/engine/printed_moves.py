"""Twenty invented moves in the style of printed books, each with its right reading.

They were written before the form could read any of them. A reading lists, by band, what happens to sheets:
`who:what`, `if … then … else …`, and `who picks least-most (an option's effects | the next one's)`.
"""

from tests.kit.table import PACTS, SPIES

PRINTED = [
    (
        SPIES,
        "When you talk your way past a checkpoint, roll +Lies. On a 10+, they wave you on. On a 7–9, you "
        "get through, but mark 1 Heat. On a miss, they keep your papers; mark XP.",
        "lies",
        {"shaky": "roller:heat+1", "bust": "roller:xp+1"},
    ),
    (
        SPIES,
        "When you study a room before anyone knows you're in it, roll+Clues. On a hit, the GM tells you the "
        "best way out. On a 10+, also take +1 forward. On a miss, someone was studying you.",
        "clues",
        {"flawless": "roller:+1 forward"},
    ),
    (
        SPIES,
        "When you tell someone a truth that could hang you, roll +Lies. On a 10+, gain a Hook on them. On a "
        "7-9, you gain a Hook on them and they gain a Hook on you. On a 6-, they take a Hook on you.",
        "lies",
        {
            "flawless": "roller:hooks+1 in target",
            "shaky": "roller:hooks+1 in target, target:hooks+1 in roller",
            "bust": "target:hooks+1 in roller",
        },
    ),
    (
        SPIES,
        "When you spend a night watching a building, roll +Clues. On a 10+, hold 3. On a 7–9, hold 1. Spend "
        "your hold, one for one, to: • name a door that is unlocked • know where a guard is • take +1 "
        "forward. On a miss, they saw you first.",
        "clues",
        {
            "flawless": "roller:hold+3",
            "shaky": "roller:hold+1",
            "spend": "roller:hold-1, roller picks 1-1 ( |  | roller:+1 forward)",
        },
    ),
    (
        SPIES,
        "When you shoot your way out, roll +Weapons. On a 10+, you're clear. On a 7–9, you're clear, but "
        "the GM chooses one:\n• You take 1 Pain.\n• You leave something behind.\n• Increase your Heat by 2.\n"
        "On a miss, take 2 Pain.",
        "weapons",
        {"shaky": "gm picks 1-1 (roller:pain+1 |  | roller:heat+2)", "bust": "roller:pain+2"},
    ),
    (
        SPIES,
        "When you crack a safe against the clock, roll with Clues. On a 10+, choose two. On a 7–9, choose "
        "one.\n- It is quick\n- It is quiet\n- It leaves no trace\nOn a miss, the alarm sounds and you mark "
        "Heat.",
        "clues",
        {
            "flawless": "roller picks 2-2 ( |  | )",
            "shaky": "roller picks 1-1 ( |  | )",
            "bust": "roller:heat+1",
        },
    ),
    (
        SPIES,
        "When you stitch up another spy in a back room, they clear 1 Pain and you gain a Hook on them.",
        "none",
        {"then": "target:pain-1, roller:hooks+1 in target"},
    ),
    (
        SPIES,
        "When you report to your handler in person, roll +Lies. On a 10+, reduce your Suspicion by 1. On a "
        "7–9, she believes most of it. On a miss, mark Suspicion and take -1 forward.",
        "lies",
        {"flawless": "roller:suspicion-1", "bust": "roller:suspicion+1, roller:-1 forward"},
    ),
    (
        SPIES,
        "When you put a gun on the table and make a demand, roll +Weapons. On a hit, they choose one: give "
        "you what you want; force your hand and take 2 Pain; or run. On a 7–9, they also get a Hook on you. "
        "On a miss, they laugh.",
        "weapons",
        {
            "flawless": "target picks 1-1 ( | target:pain+2 | )",
            "shaky": "target picks 1-1 ( | target:pain+2 | ), target:hooks+1 in roller",
        },
    ),
    (
        SPIES,
        "When you slip into a borrowed life, roll +Lies. On a 10+, take +1 ongoing until the end of the "
        "scene. On a 7–9, take +1 forward to Lies. On a miss, take −1 ongoing for the rest of the mission.",
        "lies",
        {
            "flawless": "roller:+1 ongoing scene",
            "shaky": "roller:+1 forward lies",
            "bust": "roller:-1 ongoing mission",
        },
    ),
    (
        SPIES,
        "When you and another spy share a cigarette after the job, you both mark experience.",
        "none",
        {"then": "roller:xp+1, target:xp+1"},
    ),
    (
        SPIES,
        "When you call in an old favour, spend a Hook on them and roll +Lies. On a 10+, they do it gladly. "
        "On a 7–9, they do it, and gain a Hook on you. On a miss, expect the worst.",
        "lies",
        {"cost": "roller:hooks-1 in target", "shaky": "target:hooks+1 in roller"},
    ),
    (
        PACTS,
        "When you throw yourself between a friend and harm, roll +Leather. On a 17+, you both come through. "
        "On an 11–16, they are safe, but you mark a condition. On a miss, mark two conditions.",
        "leather",
        {"partial": "roller:mark any", "miss": "roller:mark any, roller:mark any"},
    ),
    (
        PACTS,
        "When you sit with someone who is hurting, roll +Empathy. On a hit, they clear a condition. On a "
        "full success, you clear one condition too. On a miss, you become Hopeless.",
        "empathy",
        {
            "full": "target:clear any, roller:clear any",
            "partial": "target:clear any",
            "miss": "roller:mark hopeless",
        },
    ),
    (
        PACTS,
        "When you read the shape of a curse, roll +Acuity. On a 17+, ask 3. On an 11-16, ask 1:\n"
        "* Who made it?\n* What does it feed on?\n* How can it be broken?\n* What does it want?\n"
        "On a miss, it reads you: mark Uncertain.",
        "acuity",
        {
            "full": "roller picks 3-3 ( |  |  | )",
            "partial": "roller picks 1-1 ( |  |  | )",
            "miss": "roller:mark uncertain",
        },
    ),
    (
        PACTS,
        "When you let your patron speak through you, roll +Terror. On a hit, everyone listens. On a partial, "
        "choose 1: mark a condition, take -1 forward, or say something you'll regret. On a miss, it doesn't "
        "give your voice back.",
        "terror",
        {"partial": "roller picks 1-1 (roller:mark any | roller:-1 forward | )"},
    ),
    (
        PACTS,
        "When you cheer on a teammate at the top of your lungs, give them +1 forward. If you are Spiteful, "
        "clear Spiteful.",
        "none",
        {"then": "target:+1 forward, if roller:spiteful then roller:clear spiteful"},
    ),
    (
        PACTS,
        "When you draw a ward in chalk, roll +Terror. On a 17+, hold 2. On an 11–16, hold 1 and mark a "
        "condition. On a miss, the chalk runs. You can spend hold 1-for-1 to:\n- Turn aside a blow\n"
        "- Bar a door\n- Clear a condition",
        "terror",
        {
            "full": "roller:hold+2",
            "partial": "roller:hold+1, roller:mark any",
            "spend": "roller:hold-1, roller picks 1-1 ( |  | roller:clear any)",
        },
    ),
    (
        PACTS,
        "When you say the cruel thing that you have been saving, roll +Empathy. 17+: They mark a condition "
        "and you take +1 forward against them. 11-16: You each mark a condition. 10-: Mark Inadequate.",
        "empathy",
        {
            "full": "target:mark any, roller:+1 forward claimed",
            "partial": "roller:mark any, target:mark any",
            "miss": "roller:mark inadequate",
        },
    ),
    (
        PACTS,
        "When you spend a whole day being ordinary, clear all your conditions. You may take +1 forward.",
        "none",
        {"then": "roller:clear all, roller picks 0-1 (roller:+1 forward)"},
    ),
]

# Twenty more, written once the first were read, in other turns of phrase.
PRINTED_LATER = [
    (
        SPIES,
        "When you **tail a mark through the city**, roll+Clues. On a hit, you find out where they are going. "
        "On a 7-9, pick one: they notice you, or you lose an hour. On a miss, you walk into an ambush and "
        "suffer 1 Pain.",
        "clues",
        {"shaky": "roller picks 1-1 ( | )", "bust": "roller:pain+1"},
    ),
    (
        SPIES,
        "When you dance with an enemy at a ball, roll + Lies. On a 10+, take 2 Hooks on them. On a 7–9, you "
        "each take a Hook on the other. On a miss, give them a Hook on you and mark experience.",
        "lies",
        {
            "flawless": "roller:hooks+2 in target",
            "shaky": "roller:hooks+1 in target, target:hooks+1 in roller",
            "bust": "target:hooks+1 in roller, roller:xp+1",
        },
    ),
    (
        SPIES,
        "At the start of a mission, roll +Clues. On a 10+, hold 2. On a 7–9, hold 1. During the mission, you "
        "may spend 1 hold to have just the right tool in your bag. On a miss, you packed for the wrong job.",
        "clues",
        {"flawless": "roller:hold+2", "shaky": "roller:hold+1", "spend": "roller:hold-1"},
    ),
    (
        SPIES,
        "When you forge an official document, roll +Lies. On a 10+, all three. On a 7–9, choose one:\n"
        "• It passes a close look\n• It is ready tonight\n• It can't be traced to you\n"
        "On a miss, increase Suspicion by one.",
        "lies",
        {
            "flawless": "roller picks 3-3 ( |  | )",
            "shaky": "roller picks 1-1 ( |  | )",
            "bust": "roller:suspicion+1",
        },
    ),
    (
        SPIES,
        "When you lay down covering fire, roll +Weapons. On a hit, everyone else takes +1 forward. On a 7–9, "
        "you also draw their attention: mark Heat. On a miss, you run dry.",
        "weapons",
        {"flawless": "others:+1 forward", "shaky": "others:+1 forward, roller:heat+1"},
    ),
    (
        SPIES,
        "When you ask another spy to lie for you, roll +Hooks. On a 10+, if they do it, they mark XP. On a "
        "7–9, they may take a Hook on you. On a miss, lose a Hook on them.",
        "hooks",
        {
            "flawless": "roller picks 1-1 (target:xp+1 | )",
            "shaky": "target picks 0-1 (target:hooks+1 in roller)",
            "bust": "roller:hooks-1 in target",
        },
    ),
    (
        SPIES,
        "Once per mission, when you burn a safe house behind you, clear 2 Heat and mark 1 Suspicion.",
        "none",
        {"then": "roller:heat-2, roller:suspicion+1"},
    ),
    (
        SPIES,
        "When you go through a dead man's pockets, roll +Clues. On a hit, you can ask the GM questions. On a "
        "10+, ask two. On a 7–9, ask one. Take +1 forward when acting on the answers.\n- Who sent him?\n"
        "- Where was he going?\n- What did he fear?",
        "clues",
        {
            "flawless": "roller picks 2-2 ( |  | ), roller:+1 forward claimed",
            "shaky": "roller picks 1-1 ( |  | ), roller:+1 forward claimed",
        },
    ),
    (
        SPIES,
        "When you leap from a moving train, roll +Weapons. On a 10+, you land like a cat. On a 7–9, either "
        "take 1 Pain or leave your luggage behind. On a 6 or less, take 2 Pain and the GM makes a move.",
        "weapons",
        {"shaky": "roller picks 1-1 (roller:pain+1 | )", "bust": "roller:pain+2"},
    ),
    (
        SPIES,
        "When you hold your tongue under questioning, roll +Lies.\nOn a 10+, they learn nothing and you get "
        "+1 to your next roll.\nOn a 7-9, they learn one thing of the GM's choosing.\nOn a miss, they learn "
        "it all. Mark two Suspicion.",
        "lies",
        {"flawless": "roller:+1 forward", "bust": "roller:suspicion+2"},
    ),
    (
        SPIES,
        "When you strike from the shadows, roll +Weapons. On a hit, inflict 2 Pain on your target. On a 7–9, "
        "the GM picks one: you are seen; you drop your weapon; you take 1 Pain. On a 12+, gain a Hook on "
        "them.",
        "weapons",
        {
            "flawless": "target:pain+2",
            "shaky": "target:pain+2, gm picks 1-1 ( |  | roller:pain+1)",
            "critical": "roller:hooks+1 in target",
        },
    ),
    (
        SPIES,
        "When you write a letter home that you will never send, say who it is for and mark XP.",
        "none",
        {"then": "roller:xp+1"},
    ),
    (
        PACTS,
        "When you stand your ground against something huge, roll +Leather. On a 10+, it stops, and you take "
        "+1 ongoing against it for the rest of the scene. On a 7–9, it slows, but you must mark a condition. "
        "On a 6-, it goes through you.",
        "leather",
        {"full": "roller:+1 ongoing scene claimed", "partial": "roller:mark any"},
    ),
    (
        PACTS,
        "When you apologise and mean it, roll +Empathy. On a Full, you both clear a condition. On a Partial, "
        "they choose: they forgive you and clear a condition, or they walk away. On a Miss, mark Spiteful.",
        "empathy",
        {
            "full": "roller:clear any, target:clear any",
            "partial": "target picks 1-1 (target:clear any | )",
            "miss": "roller:mark spiteful",
        },
    ),
    (
        PACTS,
        "When you overcharge your pact, mark a condition and roll +Terror. On a hit, the spell is twice its "
        "size. On a 17+, take +2 forward to Terror. On a miss, take -1 ongoing to Terror until the scene "
        "ends.",
        "terror",
        {
            "cost": "roller:mark any",
            "full": "roller:+2 forward terror",
            "miss": "roller:-1 ongoing terror scene",
        },
    ),
    (
        PACTS,
        "When you make a plan on a napkin, roll +Acuity. On a 17+, gain 3 hold. On an 11–16, gain 2 hold. On "
        "a miss, hold 1 anyway, but the plan has a hole in it. Spend your hold 1 for 1 to: give an ally +1 "
        "forward; be in the right place; or have an exit ready.",
        "acuity",
        {
            "full": "roller:hold+3",
            "partial": "roller:hold+2",
            "miss": "roller:hold+1",
            "spend": "roller:hold-1, roller picks 1-1 (among characters (chosen:+1 forward) |  | )",
        },
    ),
    (
        PACTS,
        "When you mock a rival in front of their friends, roll +Acuity. On a hit, they mark a condition of "
        "their choice. On an 11-16, you go too far, and mark one too.",
        "acuity",
        {"full": "target:mark any", "partial": "target:mark any, roller:mark any"},
    ),
    (
        PACTS,
        "When you look into the dark on purpose, roll +Terror. On a hit, the GM will tell you something "
        "true. On a 17+, you may ask one follow-up question. On a miss, the MC chooses 1: • You mark "
        "Hopeless. • It follows you home. • You take −1 forward.",
        "terror",
        {"miss": "gm picks 1-1 (roller:mark hopeless |  | roller:-1 forward)"},
    ),
    (
        PACTS,
        "When you cook for the people you love,\nroll +Empathy. On a 17+, choose up to 2. On an\n11–16, "
        "choose 1.\n- You clear a condition\n- Your allies take +1 forward\n- Someone tells you a secret",
        "empathy",
        {
            "full": "roller picks 0-2 (roller:clear any | others:+1 forward | )",
            "partial": "roller picks 1-1 (roller:clear any | others:+1 forward | )",
        },
    ),
    (
        PACTS,
        "Whenever you run from a fight, roll +Leather. On a strong hit, you get away clean. On a weak hit, "
        "you get away but become Inadequate. On a miss, you are caught. Either way, take +1 forward.",
        "leather",
        {
            "full": "roller:+1 forward",
            "partial": "roller:mark inadequate, roller:+1 forward",
            "miss": "roller:+1 forward",
        },
    ),
]
