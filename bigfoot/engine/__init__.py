"""The game itself. To read it through, take the files in this order:

cards, rules/model   what is in the box
clues, belief        the possible hands, and exact probabilities
events, state, play  what can happen, how things stand, and the rules of a round
dealer, view, game   chance, secrets, and a game in progress

The others read what people type (referee, record, rules/reader) or serve a notebook.
"""
