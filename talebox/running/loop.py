from talebox.conversation.loop import Activity, Job, Loop, View

__all__ = ["Activity", "Job", "Loop", "View"]
