from models.catalogue import ITEMS
from models.command import main

main(ITEMS)
