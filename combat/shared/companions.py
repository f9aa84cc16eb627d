from combat.shared.taking_part import left_to_the_box

__all__ = ["left_to_the_box"]
