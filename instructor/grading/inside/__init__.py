"""All of the marking that the sandbox can see. It knows no answers: it only reports what code gives."""
