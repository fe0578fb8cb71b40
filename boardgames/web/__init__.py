"""Guests, who play from a browser on the same network. It is loaded only once there is one.

party        what a shell uses: links, seats, and sending the game to each `visitor`
server       the WebSocket server and its limits; `address` picks where it listens
scene        the board as JSON; `panel` has the text beside it
document     the page itself, put together from the files in page/ and its fixed `words`
language     each browser's own language, into which all that it is sent is translated
"""
