import json


def results(run):
    return [json.loads(text) for text in run.stdout.splitlines()]
