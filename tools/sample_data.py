"""Fictional Values, Directives, Drive statements and character sheets for tests and tools."""

DISTRESS_CALL_VALUE = "I answer every distress call"
PROMISE_VALUE = "A rule is a promise to strangers"
OBJECTIVE_DIRECTIVE = "Find the survey team"
PROHIBITION_DIRECTIVE = "Keep radio silence"
DUTY_STATEMENT = "My House before myself"
FAITH_STATEMENT = "The desert keeps its own"
TRUTH_STATEMENT = "Every ledger hides a knife"

# Each sheet maps the field labels of the character modal to their input text.
ILSA_SHEET = {
    "Name": "Ilsa",
    "Values": f"{DISTRESS_CALL_VALUE}\n{PROMISE_VALUE}",
    "Attributes": "Control 10, Daring 11, Fitness 8, Insight 9, Presence 10, Reason 8",
    "Departments": "Command 3, Conn 2, Engineering 1, Security 4, Medicine 2, Science 4",
}
TOVAN_SHEET = {**ILSA_SHEET, "Name": "Tovan", "Values": "Measure twice\nNo engine is beyond saving"}
SEFA_SHEET = {
    "Name": "Sefa",
    "Drives": (
        f"Duty 8: {DUTY_STATEMENT}\nFaith 7: {FAITH_STATEMENT}\nTruth 6: {TRUTH_STATEMENT}\n"
        "Justice 5\nPower 4"
    ),
    "Skills": "Battle 6, Communicate 5, Discipline 4, Move 7, Understand 4",
}
ORRIN_SHEET = {
    **SEFA_SHEET,
    "Name": "Orrin",
    "Drives": "Power 8: Debts are leashes\nJustice 7: Someone must keep count\nDuty 6\nTruth 5",
}
