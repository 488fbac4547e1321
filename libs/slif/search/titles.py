"""Names topics by their ids."""

from slif.search.generation import Snapshot


def topic_number(topic_id: str) -> int:
    return int(topic_id.partition("-")[2]) - 1


def topic_title(snapshot: Snapshot, topic_id: str) -> str:
    return snapshot.mark.titles[topic_number(topic_id)]
