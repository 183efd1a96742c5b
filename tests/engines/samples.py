BEFORE = """\
def refund(order, amount):
    # Disputes are settled by hand.
    if order.is_disputed:
        raise UnderDispute(order.id)
    if amount <= 0:
        raise InvalidAmount(amount)
    if amount > order.total:
        raise OverRefund(order.id)
    receipt = gateway.send_refund(order.id, amount)
    notify(order.customer, receipt)
    return receipt
"""
AFTER = BEFORE.replace("order.total", "order.remaining").replace(
    "    notify(", "    order.remaining -= amount\n    notify("
)
MESSAGE = "Fix refunding more than is left of an order"
MEND = "6: if amount > order.remaining:"
