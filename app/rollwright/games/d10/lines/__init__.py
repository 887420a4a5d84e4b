"""An ability, a weapon or an effect as one line of text."""
