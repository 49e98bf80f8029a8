<ares version="1"/>
